// A text index: it writes articles, splits them into words, indexes them, answers queries and renders the results.
// An operation is one article.
#import "program.h"

enum { vocabulary = 6000, sentences_per_article = 6, words_per_sentence = 10 };

@interface Article : NSObject
@property(nonatomic, copy) NSString *path, *text;
@property(nonatomic, copy) NSArray<NSString *> *words;
@end
@implementation Article
@end

@interface SearchIndex : NSObject
- (void)addArticle:(Article *)article;
- (NSArray<Article *> *)articlesWithWords:(NSArray<NSString *> *)words;
- (NSArray<NSString *> *)wordsByFrequency;
@end

@implementation SearchIndex {
    NSMutableDictionary<NSString *, NSMutableSet<Article *> *> *_postings;
    NSMutableDictionary<NSString *, NSNumber *> *_frequencies;
}

- (instancetype)init {
    if ((self = [super init])) {
        _postings = [NSMutableDictionary dictionary];
        _frequencies = [NSMutableDictionary dictionary];
    }
    return self;
}

- (void)addArticle:(Article *)article {
    for (NSString *word in article.words) {
        NSMutableSet *articles = _postings[word];
        if (!articles) _postings[word] = articles = [NSMutableSet set];
        [articles addObject:article];
        _frequencies[word] = @(_frequencies[word].integerValue + 1);
    }
}

- (NSArray<Article *> *)articlesWithWords:(NSArray<NSString *> *)words {
    NSMutableSet *found = [_postings[words.firstObject] mutableCopy];
    for (NSString *word in words) [found intersectSet:_postings[word]];
    return [found.allObjects sortedArrayUsingComparator:^(Article *a, Article *b) {
        return [a.path compare:b.path];
    }];
}

- (NSArray<NSString *> *)wordsByFrequency {
    return [_frequencies.allKeys sortedArrayUsingComparator:^(NSString *a, NSString *b) {
        return [self->_frequencies[b] compare:self->_frequencies[a]] ?: [a compare:b];
    }];
}
@end

static Article *write_article(long number, unsigned long *state) {
    NSMutableString *text = [NSMutableString string];
    for (int sentence = 0; sentence < sentences_per_article; sentence++) {
        NSMutableArray *words = [NSMutableArray array];
        for (int i = 0; i < words_per_sentence; i++) [words addObject:word_for(skewed_random(state, vocabulary))];
        words[0] = [words[0] capitalizedString];
        [text appendFormat:@"%@.%@", [words componentsJoinedByString:@" "], sentence % 3 == 2 ? @"\n" : @" "];
    }
    Article *article = [Article new];
    NSString *name = [[NSString stringWithFormat:@"article-%05ld", number] stringByAppendingPathExtension:@"txt"];
    article.path = [@"/library/articles" stringByAppendingPathComponent:name];
    article.text = text;
    return article;
}

static NSArray<NSString *> *split_into_words(NSString *text) {
    NSMutableArray *words = [NSMutableArray array];
    for (NSString *piece in
         [text componentsSeparatedByCharactersInSet:NSCharacterSet.whitespaceAndNewlineCharacterSet]) {
        NSString *word = [piece stringByTrimmingCharactersInSet:NSCharacterSet.punctuationCharacterSet];
        if (word.length > 0) [words addObject:word.lowercaseString];
    }
    return words;
}

static NSString *render_result(Article *article, NSString *word) {
    NSRange match = [article.text rangeOfString:word options:NSCaseInsensitiveSearch];
    REQUIRE(match.location != NSNotFound);
    NSString *line = [article.text substringWithRange:[article.text lineRangeForRange:match]];
    NSString *marked = [line stringByReplacingOccurrencesOfString:word
                                                       withString:[NSString stringWithFormat:@"<b>%@</b>", word]];
    NSString *title = article.path.lastPathComponent.stringByDeletingPathExtension;
    return [NSString stringWithFormat:@"<li><a href=\"%@\">%@</a> %@</li>", article.path, title, marked];
}

CASE(search, 1500) {
    NSMutableArray<Article *> *articles = [NSMutableArray array];
    SearchIndex *index = [SearchIndex new];
    step("write", ^{
        unsigned long state = 1;
        for (long i = 0; i < n; i++) [articles addObject:write_article(i, &state)];
    });
    step("split", ^{
        for (Article *article in articles) {
            article.words = split_into_words(article.text);
            REQUIRE(article.words.count == (NSUInteger)sentences_per_article * words_per_sentence);
        }
    });
    step("index", ^{
        for (Article *article in articles) [index addArticle:article];
        REQUIRE([index.wordsByFrequency.firstObject isEqualToString:word_for(0)]);
    });
    step("query", ^{
        for (Article *article in articles) {
            NSArray *query = [article.words subarrayWithRange:NSMakeRange(4, 2)];
            REQUIRE([[index articlesWithWords:query] containsObject:article]);
        }
    });
    step("render", ^{
        NSMutableString *page = [NSMutableString string];
        for (Article *article in articles) {
            NSString *result = render_result(article, article.words[25]);
            REQUIRE([result hasPrefix:@"<li>"] && [result containsString:@"<b>"]);
            [page appendString:result];
        }
        REQUIRE([page dataUsingEncoding:NSUTF8StringEncoding].length == page.length);
    });
}
